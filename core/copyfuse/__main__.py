"""`python -m copyfuse` is the same as `copyfuse`."""

from copyfuse.cli import main

if __name__ == "__main__":
    main()
