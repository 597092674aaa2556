"""Writing the valuation's inputs, one after another."""

from haulage.bots.logistico.kernel.compiling import inlined
from haulage.bots.logistico.kernel.layout import FEATURE_SCALE, Features

LARGEST_FEATURE = 4.0  # Strange rules must not take the valuation far from what it was fitted on.


@inlined
def note(features: Features, feature: float) -> None:
    bounded = min(max(feature, -LARGEST_FEATURE), LARGEST_FEATURE)
    features.values[features.count] = int(bounded * FEATURE_SCALE)
    features.count += 1


@inlined
def note_money(features: Features, logi: float) -> None:
    note(features, logi * features.per_logi)
