#include "board.h"

#include <emscripten/emscripten.h>
#include <stdlib.h>

typedef struct position {
  int queens;
  int columns[LARGEST_BOARD];
} position;

static position current;
static position last_solution;
static int solutions;

void clear_board(void) {
  current.queens = 0;
  last_solution.queens = 0;
  solutions = 0;
}

bool is_safe(int row, int column) {
  for (int above = 0; above < row; above++) {
    int sideways = abs(current.columns[above] - column);
    if (sideways == 0 || sideways == row - above) {
      return false;
    }
  }
  return true;
}

void put_queen(int row, int column) {
  current.columns[row] = column;
  current.queens = row + 1;
}

void note_solution(void) {
  last_solution = current;
  solutions++;
}

static int column_of(const position *board, int row) {
  return row >= 0 && row < board->queens ? board->columns[row] : -1;
}

EMSCRIPTEN_KEEPALIVE
int solutions_found(void) {
  return solutions;
}

EMSCRIPTEN_KEEPALIVE
int queen_in(int row) {
  return column_of(&current, row);
}

EMSCRIPTEN_KEEPALIVE
int last_solution_in(int row) {
  return column_of(&last_solution, row);
}
