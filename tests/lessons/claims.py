"""Ties a test to the lesson that it is about."""

import functools
import re

from pcatutor import catalog


def bare(text):
    """Without what only lays a formula out."""
    return re.sub(r"\\textstyle|\\[,;]|[\s&]", "", text)


def text_of(module):
    """The lesson.md of the lesson whose folder name is in a test module's name."""
    (lesson,) = (lesson for lesson in catalog.lessons() if lesson.folder in module)
    return lesson.text


def claims(*passages):
    """The test verifies these passages, and fails once the lesson no longer holds them."""

    def decorate(test):
        @functools.wraps(test)
        def tied(*arguments, **options):
            assert [passage for passage in passages if bare(passage) not in bare(text_of(test.__module__))] == []
            test(*arguments, **options)

        return tied

    return decorate
