"""The names of features, in an editor's words."""

import re

_NAMES = {
    "critic:odds of printing": "The critic’s verdict",
    "critic:unprintable": "Risk that it is unfit to print",
    "critic:false": "Risk that it is false",
    "critic:garbled": "Risk that it is garbled",
    "critic:lost": "Risk that a fact is lost",
    "critic:unread": "The critic has not read it yet",
    "draft:voted": "The drafter wrote it",
    "draft:likelihood": "How sure the drafter was",
    "draft:share": "Its share of the drafter’s votes",
    "merge:coreference": "Doubt about who or what is meant",
    "merge:event": "Tells two events as one",
    "plan:any": "Every wording starts with",
    "plan:safe": "Changes no words",
    "plan:by grammar": "Follows a rule of grammar",
    "plan:overlap": "The sentences tell the same news",
    "plan:splice": "Sets the sentences side by side",
    "plan:splice of overlapping reports": "Sets the same news side by side",
    "plan:one sentence only": "One sentence says it all",
    "plan:grafts": "Phrases moved",
    "plan:seams": "Joints",
    "plan:said twice": "Words said twice",
    "plan:said twice in overlapping reports": "News said twice",
    "plan:reworded": "Words dropped as synonyms",
    "plan:reworded in unlike words": "Those synonyms are loose",
    "plan:parsed otherwise": "Words that may be misread",
    "plan:loses a preposition": "Drops a preposition",
    "plan:ands": "More than one “and” or “but”",
    "plan:relatives": "More than one “who” or “which”",
    "plan:second stop": "A second semicolon, colon or dash",
    "plan:length": "Length",
    "new:unsaid": "New words that go unsaid",
    "new:likeliest unsaid": "Risk that an unsaid word is news",
    "new:shared and said twice": "Shared facts said twice",
    "aside:length": "Length of the aside",
    "aside:far from its noun": "The aside is far from its noun",
    "aside:inside a claim": "The aside is inside a claim",
    "aside:after another": "One aside follows another",
}
_PLAINER = {
    r"^joint:(.+)": r"adds “\1”",
    r"\bhost\b": "main part",
    r"\bguest\b": "added part",
    r"\bis (be|have)$": r"uses “\1”",
    r"^subject is other$": "added part names its subject",
    r"^subject is (\w+)$": r"added part has a pronoun like “\1”",
    r"^(inside|at the end)$": r"added part goes \1",
    r"(?<=\w):": ": ",
    r">": " → ",
    r"_": " ",
}


def feature_name(name: str) -> str:
    """Of "join:relative|host is long", only the condition: the join has a row of its own."""
    if name in _NAMES:
        return _NAMES[name]
    name = name.rpartition("|")[2]
    for pattern, plainer in _PLAINER.items():
        name = re.sub(pattern, plainer, name)
    return name[:1].upper() + name[1:]
