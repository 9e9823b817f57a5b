"""One module an LMS. Each defines `LMS`, and is found by being here."""

import importlib
import pkgutil

from autograder.lms.records import Lms

FORMATS: tuple[Lms, ...] = tuple(
    importlib.import_module(f"{__name__}.{module.name}").LMS
    for module in pkgutil.iter_modules(__path__)
)
