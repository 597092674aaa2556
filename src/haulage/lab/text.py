"""A report as lines of text, for a terminal."""

from collections.abc import Iterable, Iterator

from haulage.lab.report import Finding, Report, Verdict


def report_lines(report: Report, summary: Iterable[str] = ()) -> Iterator[str]:
    """The answer and the chief findings, then the figures and the rest, in paragraphs."""
    paragraphs = [
        [*_answer(report)],
        [*_findings("Findings, each with its figure and 95% interval:", report.chief)],
        *(table.lines() for table in report.printed_tables),
        [*summary],
        [*_findings("More findings:", report.rest)],
    ]
    for lines in filter(None, paragraphs):
        yield from (*lines, "")


def _answer(report: Report) -> Iterator[str]:
    if report.answer:
        yield report.answer
    if report.proposal:
        yield f"To make this change, add: {report.proposal.flags}"


def _findings(title: str, findings: list[Finding]) -> Iterator[str]:
    if findings:
        yield title
    for finding in findings:
        yield f"{'!' if finding.verdict is Verdict.FAULT else '-'} {finding}"
        if finding.remedy:
            yield f"  To make this change, add: {finding.remedy.flags}"
