import html
import textwrap

import pytest

from lmcore.text import SAMPLES, Upload, corpus_from_text, read_corpus

FOOTER = """<p style="font-size: 8px">
Page <span class="pageNumber"></span> of <span class="totalPages"></span></p>"""


@pytest.mark.parametrize("sample", ["tales", "french"])
def test_a_pdf_printed_by_a_browser_gives_the_texts_own_tokens(page, sample):
    """The lines are broken here, not by the browser, so the machine's fonts can't move them."""
    paragraphs = SAMPLES[sample].paths[0].read_text(encoding="utf-8").splitlines()[:80]
    wrapped = (html.escape(textwrap.fill(paragraph, 70)) for paragraph in paragraphs)
    style = "<style>p { white-space: pre; font-size: 12px; line-height: 16px }</style>"
    page.set_content(style + "".join(f"<p>{lines}</p>" for lines in wrapped))
    pdf = page.pdf(
        display_header_footer=True,
        header_template="<p></p>",
        footer_template=FOOTER,
        margin={"top": "2cm", "bottom": "2cm"},
    )
    corpus = read_corpus(Upload("tale.pdf", pdf))
    assert list(corpus.sentences()) == list(corpus_from_text("\n".join(paragraphs)).sentences())
