"""What comes with a report but is not its news: datelines, captions and a web page's furniture."""

import re

_CAPITALS = r"[A-ZÀ-Þ][A-ZÀ-Þ.'’]+(?:[ /-][A-ZÀ-Þ][A-ZÀ-Þ.'’]+){0,3}"
_TOWN = r"[A-ZÀ-Þ][\w.]+(?: [A-Z]\w+){0,2}"
_DETAIL = r"(?:[A-Z][\w.]*|\d[\w/.:-]{0,9})"
_DETAILS = rf"(?:, ?{_DETAIL}(?: {_DETAIL}){{0,2}}){{0,4}}"
_AGENCY = r"(?:\( ?[A-Z][\w &./-]{1,28}\)|/[A-Z][\w -]{1,28}/)"
_DASH = r"(?:\s*(?:[-—–]{2,}|[—–―_•|])|\s+-|-\s)\s*"
_DATELINE = re.compile(
    rf"(?:(?:{_CAPITALS}|{_TOWN}){_DETAILS}(?:{_DASH}|,? ?){_AGENCY}(?:{_DASH}|:? )"
    rf"|{_CAPITALS}{_DETAILS}{_DASH}|(?=[A-Z ]{{4}}){_CAPITALS}{_DETAILS}: "
    rf"|{_TOWN}{_DETAILS}{_DASH}(?=(?:The|An?) )|{_TOWN}{_DETAILS}(?<=\d){_DASH}"
    rf"|\d{{1,2}}(?::\d\d)? ?[ap]\.?m\.?(?: [A-Z]{{2,3}})?{_DASH}"
    rf"|{_AGENCY}(?:{_DASH}|:? )|{_DASH})(?=[A-Z\d\"“‘'])"
)
_FURNITURE = re.compile(
    r"https?://|www\.|\w@\w+\.\w|©|\s[|»]\s|\ball rights reserved\b|\bcopyright (?:\(c\) )?\d{4}"
    r"|\b(?:click|tap) (?:here|on|to|for)\b|\bcontributed (?:reporting|to this)\b"
    r"|\b(?:reporting|editing|writing) by (?-i:[A-Z])|\bmay not be (?:published|reproduced)\b"
    r"|\b(?:this|our) (?:web)?site uses\b|\b(?:we use|accept(?: all)?) cookies\b"
    r"|\bour (?:\w+ )?(?:newsletter|app|privacy policy|terms)\b|\byour (?:browser|inbox)\b"
    r"|\bthis (?:story|article|post|report) (?:has been|was|will be|is being|first|originally)\b"
    r"|\ban earlier version of this\b|\bforward-looking statements?\b"
    r"|\bis a developing story\b|\bcan be reached at\b"
    r"|^\W*(?:read (?:more|also|next|the)|see also|related(?: \w+)?:|more:|watch:|advertisement"
    r"|sign up\b|subscribe\b|share (?:this|on)|follow (?:us|@|\w+ (?:\w+ )?on)|for more (?:info|on)"
    r"|scroll down|stay tuned|check back|editor['’]s note|correction:|(?:last )?updated?:"
    r"|(?:posted|published|last updated|filed) (?:by|on|at|in|under)\b"
    r"|(?-i:By [A-Z]\w+ [A-Z]\w+\W*$))",
    re.IGNORECASE,
)
_CAPTION = re.compile(
    r"\([^()]{0,40}\b(?:Photo|Getty|Images?|Credit)\b[^()]{0,60}\)|\bGetty Images\b|\bREUTERS/"
    r"|\b(?:[Ff]ile|[Hh]andout|undated) (?:photo|picture|image)"
    r"|^FILE\b|^(?:Pictured|Above|Below)[:,]"
    r"|\bIn this [\w ,.]{0,40}(?:photo|image)\b"
    r"|, (?:(?:far|second|third|from) )*(?:left|right|cent(?:er|re)), "
    r"|\((?:pictured|left|right|above|below|[LRC])\b[\w ,]{0,20}\)"
    r"|\b(?:Photo(?:graph)?|Image) (?:by|courtesy)\b"
)
_DATELINE_REACH = 120


def dateline_length(sentence: str) -> int:
    """How many of the first characters are "OSLO (Reuters) - "."""
    match = _DATELINE.match(sentence, 0, _DATELINE_REACH)
    return match.end() if match else 0


def is_boilerplate(sentence: str) -> bool:
    unquoted = re.sub(r"[\"“][^\"“”]*[\"”]", "", sentence)
    return bool(_FURNITURE.search(unquoted) or _CAPTION.search(sentence))
