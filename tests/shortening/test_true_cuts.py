"""No version, at any length, keeps a word and loses what made it true or whole."""

import pytest

import copyfuse
from shortened import every_cut

TERMS = [
    ("The keeper had a wretched game against Ayr.", "game", "wretched"),
    ("The judge called him a tax dodger on Monday.", "dodger", "tax"),
    ("The shop broke even at Easter.", "broke", "even"),
    ("It took a late rally to win the match.", "took", "to win"),
    ("He has been in jail a total of five times.", "been", "jail"),
    ("In a move that will anger fans, the club raised prices.", "move", "anger"),
    ("The bank took the rare step of closing on Friday.", "step", "closing"),
    ("He faces the same illness that killed his father.", "same", "father"),
    ("She resigned from the board on Monday.", "resigned", "board"),
    ("The nurse took his blood pressure after lunch.", "pressure", "blood"),
    ("A grand jury met in the capital on Monday.", "jury", "grand"),
    ("Prices rose by double digits in the shops.", "digits", "double"),
    ("The pilot reported a near collision over the bay.", "collision", "near"),
    ("She holds an honorary degree from a small college.", "degree", "honorary"),
    ("Ministers want to curb defence spending this year.", "spending", "defence"),
    ("Police questioned a Ruiz ally on Friday.", "ally", "Ruiz"),
    ("The rowers came up short in the final.", "came", "short"),
    ("The choir sang badly at the festival.", "sang", "badly"),
    ("Officials close to the talks expected a deal.", "Officials", "close"),
    ("Voters swept the party out of office in May.", "swept", "out of office"),
    ("He gave evidence in exchange for a lighter sentence.", "exchange", "sentence"),
    ("The city clamped down on street traders in June.", "clamped", "traders"),
    ("The thief locked himself in a cupboard on Monday.", "locked", "cupboard"),
    ("We caught a glimpse of a whale near the pier.", "glimpse", "whale"),
    ("They rented a sparsely furnished flat near the docks.", "furnished", "sparsely"),
    ("Ruiz is the club's leading scorer this season.", "scorer", "leading"),
    ("The plan angered the villages that lie downstream.", "villages", "downstream"),
]
AMOUNTS = [
    ("Lee and Ruiz scored two goals apiece on Sunday.", "two", "apiece"),
    ("She levelled with 40 seconds left in the match.", "seconds", "left"),
    ("The city sold $8 million in bonds on Monday.", "$8", "bonds"),
    ("Lee led the way with 30 points, to go along with 9 assists.", "along", "30"),
    ("She does most of her writing in a shed.", "most", "shed"),
    ("The bill gives $9 million, including $2 million for new courts.", "$2", "courts"),
    ("The Rovers slipped three points behind the leaders.", "three", "leaders"),
    ("They dug a pit measuring 9m by 4m in the yard.", "9m", "4m"),
    ("The drug had a poor 5 percent success rate.", "rate", "5 percent"),
    ("The show drew a record 90 entries on Friday.", "a 90", "record"),
    ("They scored a season-best 61 goals under a new coach.", "a 61", "season-best"),
    ("The driver took two wrong turns on the way.", "two", "wrong"),
    ("The clinic reported 12 new cases on Monday.", "12", "new"),
    ("She hit 44 percent from long range against Leeds.", "44", "from long range"),
    ("Ruiz scored 12 points in the second half against Ayr.", "12", "second half"),
    ("Lee has 9 goals and 4 assists in his last six games.", "9", "six games"),
    ("The firm sold 900 vans in March despite a strike.", "900", "March"),
    ("The defence held Leeds to three shots on Sunday.", "held", "three shots"),
    ("Ruiz finished with eight points on Sunday.", "finished", "eight"),
    ("The number of pupils who smoke has risen again.", "pupils", "smoke"),
    ("The army raised its strength in the north from 300 to 500.", "300", "north"),
    ("The club will host its fair from 11 am to 3 pm Saturday.", "to 3 pm", "from 11 am"),
    ("Lee, who came sixth in the ballot, announced a bill.", "came", "sixth"),
    ("The board met at its Feb. 3 session in the town hall.", "3", "Feb."),
    ("Lee won 9 and 7 votes in Ayr and Troon, respectively.", "respectively", "Troon"),
]
CLAIMS = [
    ("Only one member of the crew swam in the lake.", "swam", "lake"),
    ("She baked enough bread for the whole street.", "enough", "street"),
    ("The state said 40 died, but the firm said it was fewer.", "40", "fewer"),
    ("The firm will be sold, as indicated by a filing.", "sold", "filing"),
    ("The firm showed its first electric van on Monday.", "first", "electric"),
    ("A guard was fatally stabbed outside the club.", "stabbed", "fatally"),
    ("Her point was not that he lied but that he forgot.", "not", "forgot"),
    ("The ferry was only afloat for a few hours.", "only", "hours"),
    ("It is her hardest role so far.", "hardest", "so far"),
    ("The champion will not race at the national trials.", "race", "trials"),
    ("Young drivers crash more often at night.", "drivers", "Young"),
    ("It has grown, making it the most densely populated in the union.", "populated", "the most"),
    ("It is the third state to allow online betting.", "betting", "online"),
    ("The club was banned from European matches on Friday.", "matches", "European"),
    ("The fund was set up by two banks and a charity.", "banks", "charity"),
    ("It is not only cheaper – it is also much quicker.", "not only", "quicker"),
]
STRAYS = [
    ("She packed six pears, two plums, one fig and one lime.", "plums", " and "),
    ("They drew level before the break, thanks to a penalty.", "thanks", "penalty"),
    ("Lee will move even further up the ranks when he fights Ruiz.", "move", "up the ranks"),
    ("He returned after missing games in May.", "games", "missing"),
    ("Most of the pupils are mild to severely short-sighted.", "mild", "severely"),
    ("She met Spain's trade and overseas minister in May.", "trade and", "overseas"),
    ("The plan seems to some to be a retreat.", "seems", "to some"),
    ("The trust made two gifts, in May and another recently.", "May", "another"),
    ("The ban protects salmon and trout, otters and herons.", "otters", "herons"),
    ("Pupils sitting exams will find the papers longer.", "Pupils exams", "sitting"),
    ("The site lets parents find, book, and pay a tutor.", "find", "tutor"),
    ("Unlike her deputy, Tom Lee, Ana Ruiz opposed the plan.", "Lee", "deputy"),
    ("He led the raid, for which Lee, now hiding in Spain, is wanted.", "wanted", "which"),
    ("The first half settled it, as Ayr outscored Troon, 33-21.", "33-21", "outscored"),
    ("No shop made a profit and the three cafes closed for good.", "cafes", "closed"),
    ("She has only one aim: winning the league.", "aim", "winning"),
    ("Critics equate the tax and its effect on rents with theft.", "equate", "theft"),
    ("Although the walls are thin, they keep out the cold.", "they", "walls"),
    ("The firm shut the mill, a move that angered the unions.", "move", "angered"),
    ("He left a year after the mill was sold.", "year", "sold"),
    ("Rents are rising in the north and in the west, research shows.", "rising", "research"),
    ("They won with ten seconds remaining in the match.", "remaining", "seconds"),
]


@pytest.mark.parametrize(("text", "word", "needs"), [*TERMS, *AMOUNTS, *CLAIMS, *STRAYS])
def test_a_word_keeps_what_makes_it_true(engine, text, word, needs):
    cuts = [cut.lower() for cut in every_cut(engine, text)]
    assert [cut for cut in cuts if word.lower() in cut and needs.lower() not in cut] == []


@pytest.mark.parametrize(
    ("text", "shorter"),
    [
        ("A 40-year-old man was arrested.", "A man was arrested."),
        ("He broke a kitchen chair.", "He broke a chair."),
        ("Two Leeds men were rescued.", "Two men were rescued."),
        ("They built a big 20-point lead.", "They built a 20-point lead."),
        ("Eating two eggs a day can help.", "Two eggs a day can help."),
    ],
)
def test_a_word_that_only_describes_can_still_go(engine, text, shorter):
    result = copyfuse.shorten(text, max_words=len(text.split()) - 1, engine=engine)
    assert shorter in [version.text for version in result.versions]


def test_an_item_that_loses_its_adjective_keeps_its_comma(engine):
    cuts = every_cut(engine, "Schools, boats, converted containers and tents house the refugees.")
    assert "Schools, boats, containers and tents house the refugees." in cuts
    assert [cut for cut in cuts if "boats containers" in cut] == []


def test_a_shortened_list_has_no_comma_before_its_only_and(engine):
    cuts = every_cut(engine, "The farm keeps cows, sheep, goats, pigs and hens.")
    assert "The farm keeps cows and sheep." in cuts
    assert [cut for cut in cuts if ", and" in cut] == []
