"""The compiled search. Importing any module here but `layout` and `cache` loads Numba.

`layout` names every array. `rules` moves goods and passes the turn, `survey` prices what could be
done next, and `search` and `beams` list a turn's best endings by those prices. `rivals` and
`outlook` describe each ending to the fitted network in `valuation`. `play` joins them, and
`entries` is the way in.
"""
