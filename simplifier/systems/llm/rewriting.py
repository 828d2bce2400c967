"""Whole sentences or paragraphs rewritten by a chat model."""

import re
from collections.abc import Sequence

from simplifier.errors import InputError
from simplifier.io.text import UNSTORABLE, check_length
from simplifier.models.chat import ChatClient, ChatFailure
from simplifier.records import Result, Sentence
from simplifier.stages import SentenceRewriter
from simplifier.text import clean_text, normalize_spacing

CODE_FENCE = re.compile(r"```\w*\n(.*)```", re.DOTALL)
QUOTED = re.compile(r'["“«]([^"“”«»]*)["”»]')
RANK_ONLY_ERROR = "A system that rewrites whole sentences ranks no candidates."


def parse_rewrite(reply: str, source: str) -> str:
    """Return `reply` without a code fence, or enclosing quotes that `source` does not have.

    The result is one line if `source` is, so that line-aligned files stay aligned.
    """
    text = clean_text(UNSTORABLE.sub("", reply))
    if fenced := CODE_FENCE.fullmatch(text):
        text = fenced[1].strip()
    if (quoted := QUOTED.fullmatch(text)) and not source.startswith(tuple('"“«')):
        text = quoted[1].strip()
    return text if "\n" in source else normalize_spacing(text)


def make_chat_rewriter(chat: ChatClient, template: str) -> SentenceRewriter:
    """Return a function that has `chat` rewrite each sentence, with the prompt `template`."""

    def rewrite(sentences: Sequence[Sentence]) -> list[Result]:
        if any(t.candidates is not None for each in sentences for t in each.targets or ()):
            raise InputError(RANK_ONLY_ERROR)
        replies = chat.complete_all([template.replace("{sentence}", s.text) for s in sentences])
        return list(map(_build_result, sentences, replies))

    return rewrite


def _build_result(sentence: Sentence, reply: str | ChatFailure) -> Result:
    try:
        if isinstance(reply, ChatFailure):
            raise InputError(reply.reason)
        if not (text := parse_rewrite(reply, sentence.text)):
            raise InputError("The chat model sent no text.")
        check_length(text, "The chat model's reply")
    except InputError as error:
        return Result(sentence, (), sentence.text, str(error), is_rewrite=True)
    return Result(sentence, (), text, is_rewrite=True)
