from games.models.tables import Move, Seat, Table

__all__ = ["Move", "Seat", "Table"]
