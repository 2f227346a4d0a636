import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from mtengine.formats import read
from mtengine.formats.limits import MAX_PAGES
from tests.mtengine.formats.samples import PICTURE, pdf, refusal, texts

PASSWORD = (
    f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'ab' * 32}> /U <{'cd' * 32}> >> /ID [<00> <00>]"
)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (pdf([PICTURE, PICTURE]), "the PDF is scanned"),
        (pdf([[(400, 30, "Scanned with CamScanner")]] * 3), "the PDF has no text"),
        (pdf(["Hello."], trailer=PASSWORD), "the PDF is encrypted"),
        (pdf(["1\n00:00:01,000 --> 00:00:02,000\nHi."]), "a printout of SRT subtitles"),
        (pdf(["Hello."])[:200], "the PDF is damaged or cut short"),
        (pdf([""] * (MAX_PAGES + 1)), "over the limit of 2,000 pages"),
        (pdf(["यह िकताब िवज्ञान की है।"]), "the Indic text comes out garbled, as in “िकताब”"),
        (pdf(["यह पुˑक िहȽी मŐ है।"]), "the Indic text comes out garbled"),
        (pdf(["இது ெபரிய ேவைல."]), "the Indic text comes out garbled"),
        (pdf([";g ,d ywi"], font="ABCDEF+KrutiDev010"), "its font (KrutiDev010) is not Unicode"),
        (pdf(["\ue001\ue002\ue003 \ue004\ue005"]), "fonts do not say which letters they show"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_pdf_is_refused_with_the_cause(data, cause):
    message = refusal(data, "week3.pdf")
    assert message.startswith("week3.pdf: ") and cause in message


@pytest.mark.parametrize("text", ["यह किताब विज्ञान की है।", "இது பெரிய வேலை.", "এটি একটি বিশ্ববিদ্যালয়।"])
def test_indic_text_that_is_stored_properly_is_read(text):
    assert texts(pdf([text])) == [text]


def test_a_page_that_is_only_a_picture_is_named_and_its_sentence_goes_on():
    transcript = read(pdf(["A loop will stop when the", PICTURE, "condition fails."]), "a.pdf")
    assert [cue.text for cue in transcript.cues] == ["A loop will stop when the condition fails."]
    assert transcript.remarks[0].endswith("were skipped: 2.")


def test_a_letter_that_the_pdf_does_not_name_is_remarked_on():
    transcript = read(pdf(["The learning rate is called \uf061 in this course."]), "a.pdf")
    assert transcript.remarks == (
        "Some symbols could not be read, as in “rate is called \uf061 in this course”.",
    )


def test_a_footer_written_before_the_text_is_still_a_footer():
    assert texts(pdf([[(290, 40, "1"), (90, 760, "Hello."), (90, 730, "Bye.")]])) == ["Hello.", "Bye."]


def test_columns_are_read_one_after_the_other():
    left = [(60, 760, "A loop runs its body again and"), (60, 746, "again, and it stops when the")]
    right = [(320, 760, "condition that we gave to it"), (320, 746, "fails.")]
    assert texts(pdf([left + right])) == [" ".join(text for _, _, text in left + right)]


def test_something_before_the_header_does_not_hide_a_pdf():
    assert texts(b"Content-Type: application/pdf\n\n" + pdf(["Hello."])) == ["Hello."]


def test_many_threads_can_read_at_once():
    with ThreadPoolExecutor(4) as pool:
        found = pool.map(texts, [pdf([f"Hello {number}."]) for number in range(40)])
    assert list(found) == [[f"Hello {number}."] for number in range(40)]


def test_pdfium_is_loaded_only_for_a_pdf():
    code = "import sys, mtengine.formats as f; f.read(b'Hi.', 'a'); sys.exit('pypdfium2' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_exponents_and_indices_do_not_join_the_number_before_them():
    row = [(90, 760, "So 𝑥 is 10"), (140, 764, "-12", 7), (153, 760, " or x"), (178, 758, "2", 7)]
    assert texts(pdf([row])) == ["So 𝑥 is 10⁻¹² or x₂"]


def test_a_header_further_left_than_the_text_does_not_make_the_text_a_title():
    lines = [
        f"Line {number} of this opening paragraph runs on for a while and names Dr" for number in "ABCDE"
    ]
    page = [(10, 820, "Printed today"), *((120, 760 - 14 * at, line) for at, line in enumerate(lines))]
    assert read(pdf([page]), "a.pdf").title_block == []


def test_urdu_that_comes_out_backwards_is_refused():
    assert "comes out garbled" in refusal(pdf(["میں کے ہیں سے"]), "a.pdf")


def test_hindi_whose_syllables_come_out_twice_is_refused():
    rows = [[(90, y, "वह जैसी"), (105, y + 1, "जै")] for y in (760, 730)]
    assert "garbled, with syllables repeated" in refusal(pdf([rows[0] + rows[1]]), "a.pdf")
