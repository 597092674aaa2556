"""The logistics command of the fan campaign "Battle for Talathen Sector" (vom-krieg, 2015)."""

from haulage.talathen.campaign import Campaign, load, new_campaign
from haulage.talathen.keys import GM
from haulage.talathen.state import Phase
from haulage.talathen.view import View

__all__ = ["GM", "Campaign", "Phase", "View", "load", "new_campaign"]
