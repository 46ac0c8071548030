% A cash machine. It reads a card, asks for a PIN and an amount until each is good, and pays.

[top]
components : cardreader@CardReader auth cashdispenser@CashDispenser
in : card
out : cash returned
link : card card@cardreader
link : account@cardreader account@auth
link : approved@auth amount@cashdispenser
link : approved@auth eject@cardreader
link : cash@cashdispenser cash
link : returned@cardreader returned

[auth]
components : userface@UserInterface pinver@PinVerifier balancever@BalanceVerifier
in : account
out : approved
link : account account@userface
link : account account@pinver
link : account account@balancever
link : pin@userface pin@pinver
link : verdict@pinver verdict@userface
link : amount@userface amount@balancever
link : refused@balancever refused@userface
link : approved@balancever approved
