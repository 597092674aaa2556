from haulage.lab.dials import variations, with_settings


def varied_packs(pack, typed):
    """The label and the pack of each variation that a sweep would play."""
    return [(label, with_settings(pack, each)) for label, each in variations(pack, typed).items()]
