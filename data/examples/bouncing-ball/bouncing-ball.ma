% Three balls that bounce off the walls of a court.

[top]
components : court

% 0 is empty. A ball heads down and right (1), down and left (2), up and right (3) or up and left (4).
[court]
type : cell
height : 15
width : 20
delay : transport
defaultDelayTime : 100
border : nowrapped
neighbors : court(-1,-1) court(-1,1) court(0,0) court(1,-1) court(1,1)
initialValue : 0
initialRowValue : 2 00010000000000000000
initialRowValue : 5 00000000000000002000
initialRowValue : 11 00000000030000000000
localTransition : bounce

% A ball moves on diagonally. In a cell by a wall, it takes the heading that leads away from the wall.
[bounce]
rule : { 1 + if(cellPos(0) = 14, 2, 0) + if(cellPos(1) = 19, 1, 0) } 100 { (-1,-1) = 1 }
rule : { 2 + if(cellPos(0) = 14, 2, 0) - if(cellPos(1) = 0, 1, 0) } 100 { (-1,1) = 2 }
rule : { 3 - if(cellPos(0) = 0, 2, 0) + if(cellPos(1) = 19, 1, 0) } 100 { (1,-1) = 3 }
rule : { 4 - if(cellPos(0) = 0, 2, 0) - if(cellPos(1) = 0, 1, 0) } 100 { (1,1) = 4 }
rule : 0 100 { t }
