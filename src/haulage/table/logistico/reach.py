"""The routes that say what a vehicle can reach."""

from fastapi import APIRouter

router = APIRouter()
