"""The panels of the table: the dice, the cards, the advice and the chances."""
