import random

from copyfuse.text.runs import CopiedRun, copied_runs, keys, plain, without_repeats, word_keys


def test_typography_makes_no_difference():
    assert plain(" “Cafe\u0301”\u00a0– it’s  co\u00adop--no ") == '"Café" — it\'s coop—no'
    assert plain("a\ud800") == "a?"


def test_figures_stay_whole_and_marks_stand_alone():
    text = "Lee’s 1,200.5 shares, sold."
    assert keys(text) == ["lee", "'s", "1,200.5", "shares", ",", "sold", "."]
    assert word_keys(text) == ["lee", "'s", "1,200.5", "shares", "sold"]


def test_the_longest_run_is_taken_first():
    assert copied_runs("abcd", ["abx", "ybcd"]) == [CopiedRun(0, 0, 0, 1), CopiedRun(1, 1, 1, 3)]


def test_of_equal_runs_the_one_that_carries_on_wins():
    assert copied_runs("abc-x", ["x...abc.x"]) == [CopiedRun(0, 0, 4, 3), CopiedRun(4, 0, 8, 1)]


def test_runs_are_true_copies_that_share_nothing_and_miss_nothing():
    chance = random.Random(0)
    for _ in range(200):
        edit, *sources = ("".join(chance.choices("abcd", k=chance.randrange(12))) for _ in range(3))
        runs = copied_runs(edit, sources)
        written = [at for run in runs for at in range(run.start, run.end)]
        read = [(run.source, run.origin + step) for run in runs for step in range(run.length)]
        assert written == sorted(set(written)) and len(read) == len(set(read))
        assert [edit[at] for at in written] == [sources[number][at] for number, at in read]
        for key in "abcd":
            copied = sum(edit[at] == key for at in written)
            assert copied == min(edit.count(key), "".join(sources).count(key))


def test_a_stretch_that_is_copied_twice_goes_the_second_time():
    sources = ["It held two men, the latest in a run of raids.", "Raids on boats, police said."]
    once = "It held two men, the latest in a run of raids on boats, police said."
    twice = once.replace(", police", ", the latest in a run of raids, police")
    assert without_repeats(twice, sources, {"the", "in", "a", "of"}) == once
    assert without_repeats(once, sources, {"the", "in", "a", "of"}) == once
