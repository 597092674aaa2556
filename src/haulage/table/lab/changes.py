"""The changes that an answer offers, and what one of them would do."""

from collections.abc import Sequence
from typing import NamedTuple

from haulage.core.schema import Model
from haulage.lab.dials import dials_of, label_of, with_settings
from haulage.lab.label import Label
from haulage.table.lab.jobs import Job
from haulage.table.lab.setting_list import Setting


class Difference(NamedTuple):
    words: str
    before: str
    after: str


def offers(job: Job) -> dict[str, tuple[str, ...]]:
    """The settings behind each of a report's buttons, with the what-if that they rest on."""
    if not (job.answer and job.asked.applies):
        return {}
    report, what_if = job.answer.report, job.asked.brief.settings
    remedies = {str(n): finding.remedy for n, finding in enumerate(report.findings)}
    remedies["proposal"] = report.proposal
    found = {name: (*what_if, *each.settings) for name, each in remedies.items() if each}
    return found | tried(job)


def tried(job: Job) -> dict[str, tuple[str, ...]]:
    """The GM's own changes that were played, which can be applied too."""
    what_if, compared = job.asked.brief.settings, job.asked.compared
    values = {f"value-{n}": (*what_if, setting) for n, setting in enumerate(compared)}
    return ({"what-if": what_if} if what_if else {}) | values


def differences(pack: Model, settings: Sequence[str], running: bool) -> list[Difference]:
    after = {dial.route: dial for dial in dials_of(with_settings(pack, *settings).written())}
    found = []
    for old in dials_of(pack.written()):
        if (new := after.get(old.route, old)).value != old.value:
            label = label_of(pack, old, running) or Label("", old.name, unset="none")
            was, now = Setting(old, label), Setting(new, label)
            found.append(Difference(was.words, was.value, now.value))
    return found
