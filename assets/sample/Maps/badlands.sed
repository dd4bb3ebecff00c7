[RandomMap]
Description=Random badlands
NumPlayers=4
Width=1
Height=2
Seed=1947
