from games.tables.wuerfelhelden.adapter import Wuerfelhelden

GAME = Wuerfelhelden()
