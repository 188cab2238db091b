"""What scripts/findings runs: the games behind docs/findings.md and the lobby's figures."""
