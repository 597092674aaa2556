"""The routes of the deal of the day."""

from fastapi import APIRouter

router = APIRouter()
