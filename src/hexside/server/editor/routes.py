"""The scenario editor's pages and requests."""

from fastapi import APIRouter

from hexside.server.club import Club


def editor_routes(club: Club) -> APIRouter:
    return APIRouter()
