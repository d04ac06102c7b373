/* A chessboard for the queens puzzle, which knows nothing of scheduling. There is only one, so
 * that the page can look at it while the search is paused. */
#ifndef BOARD_H
#define BOARD_H

#include <stdbool.h>

enum {
  LARGEST_BOARD = 16
};

/* Takes every queen away, and forgets the solutions. */
void clear_board(void);

/* Whether no queen in the rows above attacks this square. */
bool is_safe(int row, int column);

/* Puts a queen on a square, and takes away any in that row and the rows below. */
void put_queen(int row, int column);

/* Counts the full board as a solution, and keeps a copy. */
void note_solution(void);

/* The rest is also for the page. A row without a queen gives the column -1. */
int solutions_found(void);
int queen_in(int row);
int last_solution_in(int row);

#endif
