"""The lobby's quick battle."""

from fastapi import APIRouter

from hexside.server.club import Club


def quick_battle_routes(club: Club) -> APIRouter:
    return APIRouter()
