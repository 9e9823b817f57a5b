"""`check`, as a student calls it in a notebook or the book's page runs it."""

from typing import Any

from . import wording
from .calls import Namespace, perform
from .diagnose import Attempt, diagnose
from .hand import form_fault
from .mistakes import Known, Named, roundings
from .trials import Doorkeeper, Result, Trial
from .values import Json


class CheckFailed(AssertionError):
    def _render_traceback_(self) -> list[str]:
        """Jupyter shows these lines in place of a traceback through our code."""
        return str(self).splitlines()


class Check:
    """check("sse") runs every practice case of an exercise; check("sse", NAME), one criterion's."""

    def __init__(self, pack: Json, namespace: Namespace) -> None:
        self._exercises, self._sections = pack["exercises"], pack["sections"]
        self._points = {(exercise, name): worth for exercise, name, worth in pack["points"]}
        self._namespace = namespace

    def __call__(self, exercise: str, criterion: str | None = None) -> None:
        verdicts = self.verdicts(exercise, criterion)
        report = "\n".join(
            wording.report(exercise, verdict, self._points.get((exercise, verdict["criterion"])))
            for verdict in verdicts
        )
        if not all(verdict["passed"] for verdict in verdicts):
            raise CheckFailed(report)
        print(report)

    def verdicts(self, exercise: str, criterion: str | None = None) -> list[dict[str, Any]]:
        if exercise not in self._exercises:
            raise CheckFailed(f"No exercise {exercise!r}. Try: {', '.join(self._exercises)}.")
        titles = self._exercises[exercise]["titles"]
        if criterion is not None and criterion not in titles:
            raise CheckFailed(f"No criterion {criterion!r}. Try: {', '.join(titles)}.")
        wanted = list(titles) if criterion is None else [criterion]
        explain = self._forms if "sizes" in self._exercises[exercise] else self._failures
        remarks = explain(exercise, wanted)
        passing = {"passed": True, "message": "", "mistake": None, "section_path": None}
        return [
            {"criterion": name, "title": titles[name], "same_cause_as": None}
            | passing
            | remarks.get(name, {})
            for name in wanted
        ]

    def _forms(self, exercise: str, wanted: list[str]) -> dict[str, Json]:
        remarks = {}
        for variable in wanted:
            value = perform(self._namespace, {"variable": variable}, Doorkeeper([]))["value"]
            fault = form_fault(value, variable, self._exercises[exercise]["sizes"][variable])
            note = "It has the right form. Its value is checked after you hand in."
            remarks[variable] = {"passed": not fault, "message": fault or note}
        return remarks

    def _failures(self, exercise: str, wanted: list[str]) -> dict[str, Json]:
        packed = self._exercises[exercise]
        attempt = self._attempt(exercise, wanted)
        if not attempt.faults:
            return {}
        # Telling one mistake from another takes the cases of every criterion.
        rest = self._attempt(exercise, [name for name in packed["titles"] if name not in wanted])
        attempt = attempt.extended(rest.results)
        probe = self._run(attempt.trials[attempt.best_to_show(attempt.faults)].hiding_data())
        known = [_unpack(mistake, attempt) for mistake in packed["mistakes"]]
        known += roundings(attempt.trials)
        remarks = {}
        for name, failure in diagnose(attempt, known, packed["edges"], probe).items():
            mistake = failure.mistake or Named("", self._suspect_helper(exercise))
            section = self._sections.get(mistake.section or packed["section"], {})
            shown = attempt.best_to_show(failure.evidence)
            fault, call = attempt.faults[shown], attempt.trials[shown].call
            if failure.same_cause_as in wanted:
                message = wording.same_cause(packed["titles"][failure.same_cause_as])
            elif fault.kind == "blank":
                message = wording.not_answered(exercise, fault.text)
            else:
                message = wording.compose(call, fault.text, mistake.hint, section.get("see", ""))
            remarks[name] = {
                "passed": False,
                "message": message,
                "mistake": mistake.name or None,
                "section_path": section.get("path"),
                "same_cause_as": failure.same_cause_as,
            }
        return remarks

    def _suspect_helper(self, exercise: str) -> str:
        for helper in self._exercises[exercise]["helpers"]:
            if helper not in self._exercises or helper not in self._namespace:
                continue
            if self._attempt(helper).faults:
                return f"If this calls your `{helper}`, fix that first: it fails its own checks."
        return ""

    def _attempt(self, exercise: str, criteria: list[str] | None = None) -> Attempt:
        trials = [Trial(**fields) for fields in self._exercises[exercise]["trials"]]
        chosen = (i for i, t in enumerate(trials) if criteria is None or t.criterion in criteria)
        return Attempt(trials, {i: self._run(trials[i]) for i in chosen})

    def _run(self, trial: Trial) -> Result:
        doorkeeper = Doorkeeper([trial])
        try:
            return doorkeeper.result(trial, perform(self._namespace, trial.request, doorkeeper))
        except KeyboardInterrupt:
            raise CheckFailed(f"Interrupted. Does this call ever end?\n{trial.call}") from None


def _unpack(mistake: Json, attempt: Attempt) -> Known:
    def result(i: int) -> Result:
        return Result(**mistake["results"][i])

    return Known(Named(**mistake["named"]), attempt.trials, result, mistake["erratic"])
