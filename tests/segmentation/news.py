"""The stories of two bulletins, each a list of sentences. They are fictional and model-written."""

ENGLISH = [
    [
        "A ferry ran aground off Port Averil on Monday with 212 passengers on board.",
        "The coast guard said the ferry struck a sandbank in thick fog.",
        "Lifeboats took the passengers to Port Averil, where two were treated for cuts.",
        "Tugs will try to pull the ferry off the sandbank at high tide, the coast guard said.",
    ],
    [
        "The central bank of Tessel raised interest rates on Monday for the third time this year.",
        "Governor Ilse Marrow said inflation was still too high for the bank to wait.",
        "She said interest rates could rise again if inflation did not slow by the summer.",
        "Lenders are expected to pass the higher rates on to borrowers, Marrow added.",
    ],
    [
        "Archaeologists in Fennick have uncovered a Roman mosaic under a school playground.",
        "The mosaic shows a hunting scene and probably lay in the dining room of a villa.",
        "Pupils at the school helped the archaeologists to clean it.",
        "The mosaic will be lifted and shown at the Fennick museum, they said.",
    ],
    [
        "Nurses at Orrel General Hospital have voted to strike over pay and night shifts.",
        "Their union said the nurses would walk out for three days next month.",
        "The hospital said it would keep emergency wards open during the strike.",
        "Talks between the union and the hospital broke down last week.",
    ],
]
CHINESE = [
    [
        "今天（3月3日），青澜江跨江大桥正式建成通车。",
        "大桥全长3.2公里，连接青澜江两岸的云岭县和白沙县。",
        "大桥通车后，两县之间的车程将由两小时缩短至二十分钟。",
    ],
    [
        "记者从农业部门了解到，今年松原地区冬小麦播种面积达到八百万亩。",
        "当地推广耐旱小麦品种，并组织农技人员指导农户开展田间管理。",
        "目前，小麦长势良好，预计产量将高于去年。",
    ],
    [
        "塔兰国南部2日发生6.1级地震，造成至少12人死亡。",
        "地震导致震中附近数百座房屋倒塌，部分道路中断。",
        "救援人员仍在倒塌的房屋中搜寻地震幸存者。",
    ],
]


def sentences(stories):
    return [sentence for story in stories for sentence in story]


def srt(cues, seconds=5):
    """A cue every so many seconds."""
    clock = [f"00:{at * seconds // 60:02}:{at * seconds % 60:02},000" for at in range(len(cues) + 1)]
    return "".join(f"{at + 1}\n{clock[at]} --> {clock[at + 1]}\n{cue}\n\n" for at, cue in enumerate(cues))
