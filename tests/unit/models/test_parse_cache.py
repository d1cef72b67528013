from copyfuse.models.parse_cache import ParseCache


def test_keeps_only_the_latest_sentences(parser):
    cache = ParseCache(parser, size=2)
    one, two, again = cache.parse_all(["It rained.", "It snowed.", "It rained."])
    assert one is again and two.text == "It snowed."
    assert cache.parse("It rained.") is one
    cache.parse("It hailed.")
    assert cache.parse("It rained.") is one
    assert cache.parse("It snowed.") is not two
