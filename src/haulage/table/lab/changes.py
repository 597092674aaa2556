"""The changes that an answer offers, and what one of them would do."""

from collections.abc import Sequence
from typing import NamedTuple

from haulage.core.refusal import Refusal
from haulage.core.schema import Model
from haulage.lab.dials import dials_of, label_of, with_settings
from haulage.lab.label import Label
from haulage.lab.report import Remedy
from haulage.table.lab.jobs import Job
from haulage.table.lab.setting_list import Setting


class Difference(NamedTuple):
    words: str
    before: str
    after: str


def offered(job: Job, offer: str) -> tuple[str, ...]:
    """The settings behind one of a report's buttons, with the what-if that they rest on."""
    if job.asked.of_draft:
        raise Refusal("This price is for a card that is being edited. Take it in the editor.")
    if job.answer:
        report = job.answer.report
        remedies = {str(place): finding.remedy for place, finding in enumerate(report.findings)}
        if remedy := (remedies | {"proposal": report.proposal}).get(offer):
            return job.asked.brief.what_if(*remedy.settings).settings
        if offer == "remedies" and (together := remedies_together(job)):
            settings = dict.fromkeys(each for remedy in together for each in remedy.settings)
            return job.asked.brief.what_if(*settings).settings
        if own := own_changes(job).get(offer):
            return own
    raise Refusal("This playtest offers no such change.")


def remedies_together(job: Job) -> list[Remedy]:
    """A report's remedies, if it has several. One at a time, each would make a deck of its own."""
    findings = job.answer.report.findings if job.answer else ()
    remedies = list(dict.fromkeys(each.remedy for each in findings if each.remedy))
    return remedies if remedies[1:] else []


def own_changes(job: Job) -> dict[str, tuple[str, ...]]:
    """The GM's own changes that were played, by offer. A report proposes a single value itself."""
    what_if, compared = job.asked.brief.settings, job.asked.compared
    values = {f"value-{n}": (*what_if, each) for n, each in enumerate(compared) if compared[1:]}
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
