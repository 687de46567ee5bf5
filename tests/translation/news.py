"""Fictional, model-written news of a few events, each in several languages."""

NEWS = {
    "flood en": (
        "Flood kills 14 in northern Portugal",
        "Fourteen people were killed when a river burst its banks near Porto after heavy rain on Monday. Rescuers in "
        "Portugal used helicopters to evacuate residents from rooftops, and two bridges collapsed.",
    ),
    "flood zh": (
        "葡萄牙北部洪水造成14人死亡",
        "葡萄牙波尔图附近一条河流周一在暴雨后决堤，洪水造成14人死亡。救援人员出动直升机疏散屋顶上的居民，两座桥梁倒塌。",
    ),
    "flood fr": (
        "Inondations au Portugal : 14 morts près de Porto",
        "Une rivière a débordé lundi près de Porto, dans le nord du Portugal, et a fait 14 morts. Des hélicoptères ont "
        "évacué les résidents réfugiés sur les toits, et deux ponts se sont effondrés.",
    ),
    "toll zh": (
        "葡萄牙洪水已致31人死亡",
        "葡萄牙波尔图附近的洪水已造成31人死亡。救援人员继续出动直升机疏散居民，倒塌的桥梁尚未修复。",
    ),
    "aid en": (
        "Brussels pledges reconstruction loans to Portugal",
        "The European Commission pledged cheap reconstruction loans on Tuesday to farmers and businesses ruined by "
        "the flood. Heavy rain made a river burst its banks near Porto, in Portugal, where two bridges collapsed and "
        "rescuers used helicopters to evacuate residents.",
    ),
    "other flood zh": (
        "秘鲁南部洪水造成14人死亡",
        "秘鲁库斯科附近一条河流周一在暴雨后决堤，洪水造成14人死亡。救援人员出动直升机疏散屋顶上的居民，两座桥梁倒塌。",
    ),
    "quake en": (
        "Quake shakes Gansu",
        "A magnitude 5.6 earthquake struck China's Gansu province on Monday at a depth of 10 km. Some houses collapsed "
        "and rescuers are heading to the epicentre.",
    ),
    "other quake zh": (
        "贵州发生5.6级地震",
        "中国贵州周一发生5.6级地震，震源深度10公里。部分房屋倒塌，救援人员已赶赴震中。",
    ),
    "rate en": ("Bank of Canada raises rates", "The Bank of Canada raised its policy rate by 25 basis points."),
    "other rate zh": ("日本央行加息25个基点", "日本银行决定将政策利率上调25个基点。"),
    "strike en": (
        "Pilots' strike grounds 600 flights in Norway",
        "Airline pilots in Norway began a strike over wages on Monday, and 600 flights were cancelled. Thousands of "
        "passengers were stranded at Oslo airport after negotiations with the union, led by Sindre Valtersen, failed.",
    ),
    "strike zh": (
        "挪威飛行員罷工，600個航班取消",
        "挪威航空公司的飛行員週一因工資問題開始罷工，600個航班被取消。工會談判失敗後，數千名乘客滯留在奧斯陸機場。",
    ),
    "strike ru": (
        "Забастовка пилотов в Норвегии: отменены 600 рейсов",
        "Пилоты в Норвегии начали забастовку, отменены 600 рейсов. Тысячи пассажиров остались в аэропорту Осло. "
        "Лидер профсоюза Синдре Валтерсен заявил, что переговоры провалились.",
    ),
    "museum en": (
        "Stolen painting returned to Vienna museum",
        "A painting stolen from a museum in Vienna 40 years ago has been found in an attic and returned, police in "
        "Austria said on Monday. It will go on show in the spring.",
    ),
    "panda zh": ("成都一只大熊猫产下双胞胎", "成都动物园一只大熊猫周一产下一对双胞胎，饲养员表示幼崽健康状况良好。"),
    "curator en": (
        "Curator Meng Ruolan wins award",
        "Meng Ruolan of Hangzhou has won a national award for restoring ancient porcelain at the city's museum.",
    ),
    "curator zh": ("孟若岚获奖", "杭州博物馆的孟若岚因修复古代瓷器获得国家奖项。"),
}


def stories(*names, day=3):
    return [
        {"id": name, "date": f"2025-03-{day:02}T{8 + at:02}:00", "title": NEWS[name][0], "text": NEWS[name][1]}
        for at, name in enumerate(names)
    ]
