"""The after-action report: one game as one HTML file."""

from hexside.reports.after_action.page import after_action_html

__all__ = ["after_action_html"]
