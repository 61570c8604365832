from games.tables.secret_code.adapter import SecretCode

GAME = SecretCode()
