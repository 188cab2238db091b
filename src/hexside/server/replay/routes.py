from fastapi import APIRouter

from hexside.server.club import Club


def replay_routes(club: Club) -> APIRouter:
    return APIRouter()
