"""The routes of puzzles and retries."""

from fastapi import APIRouter

router = APIRouter()
