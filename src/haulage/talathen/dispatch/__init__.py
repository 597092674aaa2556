"""The dispatch: a short account of a round, to publish. It tells only what everyone knows."""
