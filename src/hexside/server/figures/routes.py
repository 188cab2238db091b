"""The page of the user's own unit lists and charts."""

from fastapi import APIRouter

from hexside.server.club import Club


def figures_routes(club: Club) -> APIRouter:
    return APIRouter()
