"""The small words that show where phrases begin and end."""

from enum import Enum, auto
from functools import cache

from mtengine import languages


class Role(Enum):
    CLAUSE = auto()
    """Opens a clause, as `because` does."""
    PHRASE = auto()
    """Opens a phrase, as `with` does."""
    LEADS = auto()
    """Belongs with the next word, as `the` does."""
    FOLLOWS = auto()
    """Belongs with the word before, as a postposition does."""


# For each language, the words of each role, in the order of `Role`.
WORDS: dict[str, tuple[str, ...]] = {
    "en": (
        "and but or because so that which who when where while if whether although unless until since",
        "to in on at by for from with into about between through without over under than like as",
        """a an the of this these those each every some any no my our your their its his i we you he she they
        is are was were be been has have had can could will would should must not very more most we'll we're
        you'll it's let's""",
    ),
    "fr": (
        """et mais ou car donc que qui où quand lorsque si parce puisque comme dont puis afin alors tandis
        comment pourquoi qu' lorsqu' puisqu' s'il""",
        "à au aux dans en par pour sur avec sans sous entre vers chez depuis pendant avant selon jusqu'",
        """le la les un une des du de ce cet cette ces chaque mon ma mes notre nos votre vos son sa ses leur
        leurs je tu il elle on nous vous ils elles ne se me y est sont a ont avons avez très plus tous toutes
        tout deux trois quelques plusieurs même c'est d'un d'une qu'il qu'ils qu'elle qu'on qu'un qu'une
        n'importe quel quelle autre autres peut pouvons pouvez allons va être""",
        "pas",
    ),
    "de": (
        "und aber oder weil dass wenn ob denn sondern als wie",
        "in im an am auf aus bei mit nach von vom zu zum zur für über unter durch ohne",
        "der die das den dem des ein eine einen einem einer eines dieser diese dieses jede unser unsere sehr",
    ),
    "es": (
        "y pero o porque que cuando si donde como aunque",
        "a al en con por para sin sobre entre desde hasta",
        "el la los las un una de del este esta estos estas cada su sus se no muy más es",
    ),
    "pt": (
        "e mas ou porque que quando se onde como",
        "em no na nos nas com por para sem sobre entre ao",
        "o a os as um uma de do da dos das este esta cada seu sua não muito mais é",
    ),
    "ro": (
        "și dar sau că care când dacă deoarece să",
        "în la cu pe din pentru prin fără",
        "un o de al ale nu se mai",
    ),
    "vi": (
        "và nhưng hoặc vì nếu khi mà thì rằng nên để",
        "trong của với cho từ trên bằng về tại là sẽ đã đang",
        "các những một mỗi mọi không rất được bị chúng sự việc",
    ),
    "id": (
        "dan tetapi atau karena kerana jika ketika yang bahwa bahawa sehingga agar",
        "di ke dari untuk dengan pada dalam oleh kepada tentang",
        "sebuah setiap para tidak akan telah sudah sangat lebih",
        "ini itu tersebut",
    ),
    "hi": (
        "और लेकिन या क्योंकि कि जो जब तो अगर यदि जहाँ जहां इसलिए ताकि जिसे जिसमें जिससे तथा परंतु",
        "",
        "एक इस उस इन उन हर कुछ बहुत सबसे अपने अपनी अपना किसी नहीं का की के",
        """का की के को ने से में पर तक लिए द्वारा साथ बाद बारे है हैं था थी थे हूँ हो ही भी रहा रही रहे गया गई गए
        सकता सकती सकते होता होती होते जाता जाती जाते करता करती करते करना करने किया वाला वाली वाले हुए हुआ हुई""",
    ),
    "ur": (
        "اور لیکن یا کیونکہ کہ جو جب تو اگر جہاں تاکہ جس جسے مگر",
        "",
        "ایک اس ان ہر کچھ بہت اپنے اپنی اپنا کسی نہیں کا کی کے",
        """کا کی کے کو نے سے میں پر تک لیے لئے ساتھ بعد بارے ہے ہیں تھا تھی تھے ہوں ہو ہی بھی رہا رہی رہے
        گیا گئی گئے گا گی گے سکتا سکتی سکتے ہوتا ہوتی
        جاتا جاتی کرتا کرتے کرنا کرنے کیا والا والی والے ہوئے ہوئی ہوا""",
    ),
    "mr": ("आणि पण किंवा कारण की जर तर जेव्हा म्हणून", "", "एक या त्या हा ही हे खूप", "आहे आहेत होता होती होते नाही"),
    "bn": (
        "এবং কিন্তু বা অথবা কারণ যে যদি যখন তাই ও",
        "",
        "একটি এই সেই খুব",
        "জন্য থেকে সাথে সঙ্গে মধ্যে দিয়ে হয় হবে না",
    ),
    "gu": ("અને પરંતુ પણ અથવા કે જો તો જ્યારે", "", "એક આ ખૂબ", "છે હતો હતી હતું માટે સાથે પર"),
    "pa": ("ਅਤੇ ਪਰ ਜਾਂ ਕਿਉਂਕਿ ਕਿ ਜੋ ਜਦੋਂ ਤਾਂ", "", "ਇੱਕ ਇਸ ਉਸ ਦਾ ਦੀ ਦੇ", "ਦਾ ਦੀ ਦੇ ਨੂੰ ਨੇ ਤੋਂ ਵਿੱਚ ਲਈ ਨਾਲ ਹੈ ਹਨ ਸੀ"),
    "ta": (
        "மற்றும் ஆனால் அல்லது ஏனெனில் எனவே மேலும்",
        "",
        "ஒரு ஓர் இந்த அந்த ஒவ்வொரு மிக மிகவும் சில பல தனது",
        "என்று என என்ற என்பது போது மூலம் பற்றி பிறகு வரை வேண்டும் முடியும் உள்ள போன்ற",
    ),
    "te": ("మరియు కానీ లేదా ఎందుకంటే కాబట్టి", "", "ఒక ఈ ఆ ప్రతి చాలా", "అని కోసం ద్వారా గురించి నుండి యొక్క"),
    "kn": ("ಮತ್ತು ಆದರೆ ಅಥವಾ ಏಕೆಂದರೆ ಆದ್ದರಿಂದ", "", "ಒಂದು ಈ ಆ ಪ್ರತಿ", "ಎಂದು ಎಂಬ ಮೂಲಕ ಬಗ್ಗೆ ನಂತರ"),
    "ml": ("പക്ഷേ എന്നാൽ അല്ലെങ്കിൽ കൂടാതെ അതിനാൽ", "", "ഒരു ഈ ആ ഓരോ വളരെ", "എന്ന് എന്ന വേണ്ടി ശേഷം"),
    "th": (
        "และ แต่ หรือ เพราะ ซึ่ง เพื่อ ถ้า หาก เมื่อ โดย ที่ จึง เนื่องจาก ดังนั้น ขณะที่ หลังจาก",
        "ใน ของ กับ จาก สำหรับ เกี่ยวกับ ระหว่าง ด้วย ให้ เป็น จะ ได้ ตั้งแต่ คือ",
        "การ ความ ไม่ ผู้ นัก",
        "ว่า นี้ นั้น กว่า",
    ),
    "lo": ("ແລະ ແຕ່ ຫຼື ເພາະ ເຊິ່ງ ເພື່ອ ຖ້າ ເມື່ອ ໂດຍ ທີ່", "ໃນ ຂອງ ກັບ ຈາກ ໃຫ້ ເປັນ ຈະ ໄດ້", "ການ ຄວາມ ບໍ່", "ວ່າ ນີ້ ນັ້ນ"),
    "km": ("និង ប៉ុន្តែ ឬ ដែល ដើម្បី ដោយ ព្រោះ", "នៅ ក្នុង របស់ ជាមួយ សម្រាប់ បាន នឹង គឺ", "ការ មិន", "នេះ នោះ ថា"),
    "zh": (
        "但是 而且 或者 因为 因為 所以 如果 然后 然後 以及 并且 並且 以便 从而 因此 为了 為了 但 而 并 並",
        "和 或 与 與 在 从 從 把 被 将 將 对 對 是 来 通过 通過 对于 关于 可以 使用 需要 进行 就是 作为",
        "一个 一個 一些 一种 这个 這個 这些 這些 这种 那个 每个 我们 我們 你们 他们 所有 非常 不 很 最 第",
        "的 了 们 們 中 时 時 吗 嗎 呢",
    ),
}
WORDS["ms"] = WORDS["id"]


@cache
def roles(language: str) -> dict[str, frozenset[Role]]:
    """A language that is not listed gets English, whose words turn up in every lecture."""
    listed = [words.split() for words in WORDS.get(languages.primary(language), WORDS["en"])]
    return {
        word: frozenset(role for role, words in zip(Role, listed, strict=False) if word in words)
        for words in listed
        for word in words
    }
