[top]
components : lamp@Lamp grid
in : in
link : in switch@lamp

[grid]
type : cell
dim : (2,2,2)
initialValue : [0, 0]
