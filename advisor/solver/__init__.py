"""Everything that looks beyond the present turn.

The solver's code uses these words:

- hand: The dice after a roll, in sorted order.
- hold: The dice that are kept for the next roll. A hand is also a hold, of all the dice.
- ways: A number of equally likely orders in which dice can fall. Counting them keeps a chance exact.
- state: All of a card that bears on the points to come, as one number.
- part: One section's half of a state: its open boxes and its tally.
- tally: In the upper section, the total so far. In the lower, whether the box for all dice alike has
  scored.
- layer: The states with the same number of open boxes. A turn leads to the layer below.
- root: The card from which a solve starts.
- space: A `States`: all the states of a rule set, or those that can follow a root.
- option: A box and the points to write in it, such as 6 in Threes. Many hands share one option.
- exit: What an option does to a state: the box that it fills and what it adds to the tally. Options can
  share one.
- situation: The few facts about a card that decide what a joker may do.
- gain: The points that an option earns, bonuses included, or all the points earned since the root.
- worth: What is expected from a hold, hand, option or state under best play: points, or a chance.
- knock-out: The rounds of comparisons (*matches*) that find every hand's best option.
- lane: One column of an array: one of the many questions that go through a turn's recursion together.
- tile: Sixteen neighbouring lanes, which the kernel holds in vector registers.
- bench: The kernel's working array, with a tile in each row.
- chunk, batch: A chunk is the work that a thread takes at a time. The chunks of one batch may run in any
  order.
- scratch: Memory that a thread reuses for working. The solver never returns it to a caller.
- policy: The moves of one turn, for every hand and lane.
- player: A function from states to their policy.
- strategy: How one seat plays: its player, whether it is a bot, and whether it plays to win.
- spread: The distribution of the points still to come.
- matchup: The cards that can still win, with their strategies, at the start of a turn.
"""
