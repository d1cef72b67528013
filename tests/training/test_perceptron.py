from copyfuse.training import perceptron
from copyfuse.weights import Weights


def mistake(number, weights):
    options = [{f"{number % 2} is {answer}": 1.0} for answer in ("even", "odd")]
    predicted, right = max(options, key=weights.score), options[number % 2]
    return perceptron.Mistake(predicted, right, float(predicted != right))


def test_it_separates_what_can_be_separated():
    weights = Weights(perceptron.train(range(20), mistake, Weights({})))
    assert [mistake(number, weights).loss for number in (100, 101)] == [0, 0]


def test_it_is_repeatable_and_leaves_fixed_weights_alone():
    def learned():
        return perceptron.train(
            range(20), mistake, Weights({"1 is even": 0.1}), fixed={"1 is even"}
        )

    assert learned() == learned()
    assert "1 is even" not in learned() and learned()["1 is odd"] > 0
