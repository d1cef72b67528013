"""A program that draws the DOT on its standard input in the format that its argument names.

Graphviz gets a process of its own: it holds the GIL, brings X libraries that clash with Qt's,
and aborts on some graphs. So nothing here may import Qt.
"""

import sys


def main() -> None:
    import pygraphviz

    file_format = sys.argv[-1]
    graph = pygraphviz.AGraph(string=sys.stdin.buffer.read().decode())
    if file_format == "png":
        graph.graph_attr["dpi"] = 144
    sys.stdout.buffer.write(graph.draw(format=file_format, prog="dot"))
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
