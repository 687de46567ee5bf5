"""What keeps a sentence out of the digest, whatever its score."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.arrays import Bools, Ints
from tdtdb.summaries.form import Form, matches
from tdtdb.summaries.reasons import NONE, Reason
from tdtdb.text.sentences import Sentences

MOST_WORDS = 90
_MOST_BYTES = 1200

_FURNITURE = "|".join(
    [
        # Calls to the reader.
        r"(?i:\b(?:click|tap) (?:here|on|to)\b|\b(?:our|this|free|daily|weekly) (?:\w+ ){0,2}(?:newsletters?|app|podcast)\b"
        r"|\byour (?:inbox|browser|e-?mail|subscription|ad ?blocker|feedback|account)\b|\benable javascript"
        r"|\b(?:follow|like|e-?mail|contact|reach|find) (?:us|him|her|me|them) (?:on|at) (?:twitter|facebook|instagram|@|\S+@)"
        r"|\b(?:uses?|using|use of|accept|of|all) cookies\b|\bcookie (?:policy|settings|notice|preferences)"
        r"|\b(?:our|the) (?:privacy policy|terms of (?:use|service)) and\b|\bby (?:continuing|clicking|signing up|subscribing),?\b"
        r"|\banyone with (?:any )?information\b|\b(?:stay with|stay tuned|check back)\b.*\b(?:updates?|latest|more)\b"
        r"|\b(?:story|article) continues\b|\bcontinue reading\b|\bread (?:more|the full)\b|\bscroll down\b|\bplease (?:see|visit|call|contact|go to)\b)",
        r"(?i:^\W*(?:sign up|subscribe|register|log ?in|click|download|share this|get the latest|get (?:all|our)|please"
        r"|listen to|tune in|donate|support (?:our|independent)|thanks? (?:you|for)|advertisement|sponsored)\b)",
        r"^\W*(?:Follow|Read|Watch|See|Visit|Contact|Email|Send|Join|Check out|Learn|Find out|Get|Want to) [a-zA-Z@]",
        # Credits and notes.
        r"(?i:all rights reserved|©|\bcopyright (?:\(c\) )?\d{4}|may not be (?:published|reproduced)|\bcan be reached at"
        r"|\bcontributed (?:to this|reporting)|\b(?:reporting|editing|writing) by\b|\beditor['’]?s['’]? note"
        r"|\bthis (?:story|article|post|report|transcript|column|piece) (?:has been|was|is|will be|first|originally|appear)"
        r"|\b(?:views|opinions) expressed\b|\bis an? (?:\w+ ){0,3}(?:reporter|writer|correspondent|columnist|editor|contributor)\b)",
        r"^\W*(?:By|BY) (?:\p{Lu}[\pL.'’-]+ ){1,3}(?:and |\p{Lu}[\pL'’-]+(?:\.?$| [|/—–-]| \p{Lu}|, (?:\p{Lu}|[\w ]{0,30}$)))",
        r"(?i:^\W*(?:related|read|read also|see also|also|more|watch|video|listen|photos?|pictured|image|caption|credit"
        r"|source|tags|note|correction|updated|published|posted|file)(?: \w+)? ?(?:[:|—–]| - ))",
        r"^\W*(?i:(?:last )?updated|published|posted)\b.{0,30}\d",
        # Captions.
        r"(?i:\bgetty images|\b(?:ap|file|staff|afp|epa) photo\b|\b(?:hide|toggle|image|photo) caption|\benlarge this"
        r"|\(\W*(?:photo|image|credit|courtesy|picture)|\b(?:photo|photograph|image|picture)s?(?: credit)?(?::| by | courtesy)"
        r"|[,(] ?(?:left|right|cent(?:er|re)|pictured[\w ]*|(?:second )?from (?:left|right)) ?[,)]|\bis pictured\b"
        r"|\bin this [\w., ]{0,30}(?:photo|image)\b)|\((?:L|R|C)\)[ ,]+(?:and|speaks|stands)|REUTERS/|/(?:AP|AFP|Reuters|EPA)\b",
        r"https?://|\bwww\.|\w@\w+\.\w|pic\.twitter|\(@\w+\)| \| ",
        r"^\W*(?:责任编辑|责编|编辑|记者|作者|来源|原标题|校对|审核|监制|摄影|图源|文/|图/|撰文)[\s:：丨|/]|图为|资料图|摄\W*$|供图|[丨|]"
        r"|点击|扫码|扫描二维码|关注我们|公众号|版权|转载|免责声明|本文|小编|欢迎(?:关注|留言|评论)|下载.{0,6}(?:客户端|APP)",
    ]
)
_DANGLING = "|".join(
    [
        r"^\W*(?:He|She|They|His|Her|Their|Its|It|Him|Them|Those|These|That|This [^wyms ]\w*|This (?:was|will|would|means|may|might|seems|should|move)|Such|Both|Neither|Others?|Another|Here"
        r"|I[ '’]\w+|We|You|My|Our|Your|But|And|Or|So|Yet|Nor|Also|Then|Still|Instead|However|Nevertheless|Otherwise|Thus|Therefore"
        r"|Which|Because|Even|Of course|Plus|Indeed|Yes|Well|Moreover|Furthermore|Likewise|Similarly|Besides|The (?:latter|former|rest|other))\b",
        r"^\W*(?:In (?:addition|other words|fact|contrast|response|turn|that|those)|For (?:example|instance|one thing)|As a result"
        r"|On the other hand|At (?:that|the same) (?:time|point)|(?:After|Before|Since|With|Despite) (?:that|this|then))\b",
        r"^\W*(?:\p{Lu}\w*(?: \w+){0,3},|Now|Later|When|After|If|As|While|Once|Though|Although|Asked) (?:he|she|they|his|her|their)\b",
        r"^[^,]{1,40}, (?:though|however|too|in turn|for (?:his|her|its|their) part|for (?:example|instance)),",
        r"\b(?:[Hh]e|[Ss]he|[Tt]hey) (?:said|says|added|adds|wrote|told \w+|continued|asked|explained|noted)\W*$",
        r"""["”'] ?(?:he|she|they) (?:said|says|added|wrote|told|continued|asked|tweeted)\b""",
        r"^\W*(?:他|她|它|其[中他余次实]?|这|那|此[外举事]|对此|但|而|不过|然而|因此|所以|另外|同时|并|也|还|于是|我们|你|该)",
        r"""(?:[?？:：]|\.\.\.|…)["”’') ]*$""",
    ]
)
_BARE_QUOTE = r"""^(?:["“`].*[.!?。！？] ?["”']*|[^"“`]*[.!?。！？] ?["”])$"""
_COLUMNS = r"\S {3,}\S.* {3,}\S|\t.*\t|\bvs\b(?s:.*)\d(?s:.*)\bvs\b"


def flaws_of(sentences: Sentences, form: Form) -> Ints:
    """The reason that bars each sentence, or NONE. A headline or fragment is fit if its story has nothing better."""
    text, words = sentences.text, form.words
    spaced = ~form.unspaced
    flaws = {
        Reason.SAYS_NOTHING: (words < 2) | (form.counts["other"] + form.counts["past"] == 0),
        Reason.TOO_LONG: (words > MOST_WORDS) | (pc.binary_length(text).to_numpy() > _MOST_BYTES),
        Reason.PAGE_FURNITURE: matches(text, _FURNITURE),
        Reason.TABLE_OR_LIST: (spaced & (form.share("numeral") > 0.34) & (words > 7)) | matches(text, _COLUMNS),
        Reason.MAKES_NO_SENSE_ALONE: matches(text, _DANGLING) | matches(text, _BARE_QUOTE),
        Reason.HEADLINE_OR_FRAGMENT: sentences.is_title | (words < 5) | ~form.stopped | matches(text, r"^[a-z]+ "),
    }
    flaw = np.select(list(flaws.values()), list(flaws), NONE)
    has_better = np.bincount(sentences.owner, flaw == NONE)[sentences.owner] > 0
    flaw[(flaw == Reason.HEADLINE_OR_FRAGMENT) & ~has_better & (words >= 3)] = NONE
    return flaw
