import pytest

from haulage.printing.talathen import printout
from haulage.talathen.pack import Pack
from tests.talathen.campaigns import PACK

OWN = {"investment_price": 3, "investment_fee": 4, "investment_yield": 2}


@pytest.mark.parametrize(
    ("rules", "sentence"),
    [
        ({}, "Raise income by 1, for the new income − gain + loss."),
        (OWN, "Raise income by 2, for 3 × the new income + 4 − gain + loss."),
    ],
)
def test_the_printed_rule_of_investment_has_the_packs_numbers(rules, sentence):
    assert sentence in str(printout(Pack.read(PACK | {"rules": rules})))
