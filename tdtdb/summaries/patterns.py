"""Regular expressions, in RE2's syntax, for sentences that a digest must not quote. Each line is one alternative.

The parts of a tuple are matched one at a time: joined, their automaton outgrows RE2's memory and is ten times slower.
In RE2 every letter outside ASCII is a `\\W`, so patterns for other scripts cannot use that.
"""


def _any(*alternatives: str) -> str:
    return f"(?:{'|'.join(alternatives)})"


def _any_case(*alternatives: str) -> str:
    return f"(?i:{'|'.join(alternatives)})"


_CALLS_TO_THE_READER = _any(
    _any_case(
        r"\b(?:click|tap) (?:here|on|to)\b",
        r"\b(?:our|this|free|daily|weekly) (?:\w+ ){0,2}(?:newsletters?|app|podcast)\b",
        r"\byour (?:inbox|browser|e-?mail|subscription|ad ?blocker|feedback|account)\b|\benable javascript",
        r"\b(?:follow|like|e-?mail|contact|reach|find) (?:us|him|her|me|them) (?:on|at) (?:twitter|face|insta|\S*@)",
        r"\b(?:(?:we|site|website|partners) (?:also )?uses?|use of|accept(?: all)?|third.party) cookies\b",
        r"\bcookies? (?:policy|settings|notice|preferences|help us|to (?:improve|give|personali|enhance|provide))",
        r"\b(?:our|the) (?:privacy policy|terms of (?:use|service)) and\b|\bour (?:privacy policy|terms of)\b",
        r"\bby (?:continuing|clicking|signing up|subscribing),?\b",
        r"\banyone with (?:any )?information\b|\balready a (?:subscriber|member)\b",
        r"\b(?:stay with|stay tuned|check back)\b.*\b(?:updates?|latest|more)\b",
        r"\b(?:story|article) continues\b|\bcontinue reading\b|\bread (?:more|the full)\b|\bscroll down\b",
        r"\bplease (?:see|visit|call|contact|go to)\b",
        r"^\W*(?:sign up|subscribe|register|log ?in|click|download|share this|get the latest|get (?:all|our)|please)\b",
        r"^\W*(?:listen to|tune in|donate|support (?:our|independent)|thanks? (?:you|for)|advertisement|sponsored)\b",
    ),
    r"^\W*(?:Follow|Read|Watch|See|Visit|Contact|Email|Send|Join|Check out|Learn|Find out|Get|Want to) [a-zA-Z@]",
    r"点击|扫码|扫描二维码|关注我们|公众号|欢迎(?:关注|留言|评论|订阅)|下载.{0,6}(?:客户端|APP)",
)
_CREDITS_AND_NOTES = _any(
    _any_case(
        r"all rights reserved|©|\bcopyright (?:\(c\) )?\d{4}|may not be (?:published|reproduced)",
        r"\bcan be reached at|\bcontributed (?:to this|reporting)|\b(?:reporting|editing|writing) by\b",
        r"^\W*(?:written|edited|reported|compiled|words|story) by\b",
        r"\beditor['’]?s['’]? note|\b(?:views|opinions) expressed\b",
        r"\bthis (?:story|article|post|transcript|column|piece) (?:has been|was|is|will be|first|originally|appear)",
        r"\bis an? (?:\w+ ){0,3}(?:reporter|writer|correspondent|columnist|editor|contributor)\b",
        r"^\W*(?:related|read|see also|also|more|watch|video|listen|photos?|pictured|image|caption|credit|source|tags"
        r"|note|correction|updated|published|posted|file|above|below)(?: \w+)? ?(?:[:|—–]| - )",
        r"(?:^\W*(?:(?:last )?updated|published|posted)|\bpage last updated)\b.{0,30}\d|\brush transcript\b",
    ),
    r"^\W*(?:By|BY) (?:\p{Lu}[\pL.'’-]+ ){1,3}"
    r"(?:and |in \p{Lu}|\p{Lu}[\pL'’-]+(?:\.?$| [|/—–-]| \p{Lu}|, (?:\p{Lu}|[\w ]{0,30}\.?$)))",
    r"\w@\w+\.\w|\(@\w+\)",
    r"^[^\pL\pN]*(?:责任编辑|责编|编辑|记者|作者|来源|原标题|校对|审核|监制|摄影|图源|文/|图/|撰文)[\s:：丨|/]",
    r"版权|转载|免责声明|本文|小编",
)
_CAPTIONS = _any(
    _any_case(
        r"\bgetty images|\b(?:ap|file|staff|afp|epa) photo\b|\b(?:hide|toggle|image|photo) caption|\benlarge this",
        r"\(\W*(?:photo|image|credit|courtesy|picture)",
        r"\b(?:photo|photograph|image|picture)s?(?: credit)?(?: ?:| by | courtesy)",
        r"[,(] ?(?:left|right|cent(?:er|re)|pictured[\w ]*|(?:second )?from (?:left|right)) ?[,)]",
        r"\b(?:is|are) pictured\b|\bin this [\w., ]{0,30}(?:photo|image)\b",
    ),
    r"\((?:L|R|C)\)[ ,]+(?:and|speaks|stands)|REUTERS/|/(?:AP|AFP|Reuters|EPA)\b",
    r"图为|资料图|摄[^\pL\pN]*$|供图",
)
FURNITURE = (_any(_CALLS_TO_THE_READER, _CAPTIONS), _CREDITS_AND_NOTES)

_OPENS_ON_ANOTHER_SENTENCE = _any(
    r"He|She|They|His|Her|Their|Its|It|Him|Them|Those|These|That|Such|Both|Neither|Others?|Another|Here",
    r"This [^wyms ]\w*|This (?:was|will|would|means|may|might|seems|should|move)|The (?:latter|former|rest|other)",
    r"I[ '’]\w+|We|You|My|Our|Your",
    r"But|And|Or|So|Yet|Nor|Also|Then|Still|Instead|However|Nevertheless|Otherwise|Thus|Therefore|Which|Because",
    r"Even|Of course|Plus|Indeed|Yes|Well|Moreover|Furthermore|Likewise|Similarly|Besides|Mo(?:re|st) \w+ly, \w+",
    r"In (?:addition|other words|fact|contrast|response|turn|that|those)|For (?:example|instance|one thing)",
    r"As a result|On the other hand|At (?:that|the same) (?:time|point)",
    r"(?:After|Before|Since|With|Despite) (?:that|this|then)",
    r"(?:\p{Lu}\w*(?: \w+){0,3},|Now|Later|When|After|If|As|While|Once|Though|Although|Asked)"
    r" (?:he|she|they|his|her|their)",
    r"(?:Asked|\p{Lu}\w+ing) [^,]{0,90}, (?:he|she|they)",
)
DANGLING = (
    rf"^\W*{_OPENS_ON_ANOTHER_SENTENCE}\b",
    r"^[^,]{1,40}, (?:though|however|too|by contrast|in turn|for (?:his|her|its|their) part|for (?:example|instance)),",
    r"^(?:\S+ ){1,4}(?:(?:it|this|that|them|so)\W*$|also |(?:did|does|done) so )",
    r"""^[^"“'‘`]*[a-z,] I [a-z]""",  # the writer speaks
    r"^[^\pL\pN]*(?:他|她|它|其|在?这|那|此[外举事后]|[对据在为因与]此|但|而|不过|然而|所以|另外|同时|并|也|还|于是|尤其|值得"
    r"|我们|你|该)",
    _any(
        r"\b(?:[Hh]e|[Ss]he|[Tt]hey) (?:said|says|added|adds|wrote|told \w+|continued|asked|explained|noted)\W*$",
        r"""["”'] ?(?:he|she|they) (?:said|says|added|wrote|told|continued|asked|tweeted)\b""",
        r"""(?:[?？:：]|\.\.\.|…)["”’') ]*$""",
        r"""^(?:["“`].*[.!?。！？] ?["”']*|[^"“`]*[.!?。！？] ?["”])$""",  # a quotation with no speaker
    ),
)
DEFINITE_SUBJECT = r"^\W*The \p{Ll}"

LINK = r"https?://|\bwww\.|pic\.twitter"
COLUMNS = r"[丨|].*[丨|]|\S {3,}\S.* {3,}\S|\t.*\t|\bvs\b(?s:.*)\d(?s:.*)\bvs\b"

# What outlets call their opinion pages, in a headline's tag, an address or the name of a source.
OPINION = (
    "opinions?|op-?ed|editorials?|commentary|comment|commentisfree|columns?|columnists?|viewpoint|meinung|kommentar"
    "|kolumne|leitartikel|éditorial|édito|chronique|opinión|columna|opinião|opiniao|opinioni|editoriale|commento|opinie"
    "|мнение|колонка|评论|社论|时评|社説"
)
