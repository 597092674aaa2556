"""The compiled search. Every module here but `layout`, `cache` and `cpp_runtime` loads Numba.

`layout` names every array. `rules` moves goods and passes the turn, `survey` prices what could be
done next, and `search` and `beams` list a turn's best endings by those prices. `forecast` plays
out every vehicle's likely `tours`, to see which `prizes` the rivals will leave. With that,
`features` and `territory` write each ending's `inputs` for the fitted `valuation`. `play` joins
them, `playout` plays on from a turn, `likeness` weighs a rival's turn, and `entries` is the way in.
"""
