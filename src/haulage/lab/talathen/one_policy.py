"""The campaigns of a question, which one policy plays."""

from haulage.core.refusal import Refusal
from haulage.lab.study import Brief
from haulage.lab.talathen.study import Campaigns, study
from haulage.talathen.pack import Pack


def study_of_one_policy(brief: Brief[Pack]) -> Campaigns:
    campaigns = study(brief)
    if len(campaigns.policies) > 1:
        raise Refusal("This question is answered with one policy at a time, so name only one.")
    return campaigns
