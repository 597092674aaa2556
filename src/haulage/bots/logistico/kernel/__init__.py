"""The compiled search. Importing any module here but `layout` and `cache` loads Numba.

`layout` names every array. `rules` moves goods and passes the turn, `survey` prices what could be
done next, `search` lists a turn's best endings by those prices, `outlook` and `valuation` judge
them with the fitted network, and `play` is the way in from Python.
"""
