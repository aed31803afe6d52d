// Pointers that are never used, or that are used as something else.
typedef struct {
  const short *left;
  long **right;
} Pair;

struct Job {
  int kind;
  float *volatile values;
  void *context;
  struct Job *next[2];
  Pair *pair;
};

struct Job job;
Pair pair;
double *table[3];

struct Job *pass(struct Job *given, int **rows, void *any) {
  *(float *)any = 1;
  {
    int *twice = *rows;
    job.context = twice;
  }
  {
    int *twice = rows[1];
    table[0] = (double *)twice;
  }
  return given;
}
