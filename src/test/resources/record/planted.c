// A small OpenGL program at 60 FPS that stalls on purpose, and the other programs that disturb it.
//
//   planted neighbours FIFO      waits to be told when to take the processors
//   planted steady               keeps one core busy
//   planted game FIFO DATA TRUTH THREADS main|thread [KIND:MS]...
//
// The game plants a stall every GAP frames, writes its frame and kind to TRUTH, and then draws until it is ended.
// DATA is a large file to read. THREADS more threads wake 100 times a second, as a game's workers and sound do.
#define _GNU_SOURCE
#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <GL/glx.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <time.h>
#include <unistd.h>

enum { FIRST_STALL = 150, GAP = 18, MIB = 1 << 20 };

static int count;
static char **words;
static sem_t work_wanted, work_done;
static double work_ms;

static double ms_on(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

static double now_ms(void) { return ms_on(CLOCK_MONOTONIC); }

static void sleep_ms(double ms) {
  if (ms > 0) usleep(ms * 1000);
}

static void compute(double ms) {
  for (double end = ms_on(CLOCK_THREAD_CPUTIME_ID) + ms; ms_on(CLOCK_THREAD_CPUTIME_ID) < end;)
    for (volatile int i = 0; i < 2000; i++) {}
}

static void *spin_until(void *end) {
  while (now_ms() < *(double *)end) {}
  return NULL;
}

static void take_processors(double end) {
  pthread_t threads[256];
  int many = 2 * sysconf(_SC_NPROCESSORS_ONLN);
  many = many > 256 ? 256 : many;
  for (int i = 0; i < many; i++) pthread_create(&threads[i], NULL, spin_until, &end);
  for (int i = 0; i < many; i++) pthread_join(threads[i], NULL);
}

// A program that lives all along, and is idle until it is handed a time.
static int resident(const char *name) {
  int ends[2];
  if (pipe(ends)) exit(1);
  if (fork() == 0) {
    prctl(PR_SET_NAME, name);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (double end; read(ends[0], &end, sizeof end) > 0;) take_processors(end);
    _exit(0);
  }
  return ends[1];
}

static void neighbours(const char *fifo) {
  signal(SIGCHLD, SIG_IGN);
  int indexer = resident("indexer"), updater = resident("updater");
  FILE *orders = fopen(fifo, "r+");
  char kind[16];
  for (double end; fscanf(orders, "%15s %lf", kind, &end) == 2;) {
    if (strcmp(kind, "brief") && write(indexer, &end, sizeof end) < 0) exit(1);
    if (!strcmp(kind, "several") && write(updater, &end, sizeof end) < 0) exit(1);
    if (!strcmp(kind, "brief") && fork() == 0) {
      prctl(PR_SET_NAME, "thumbnailer");
      take_processors(end);
      _exit(0);
    }
  }
}

static void *pathfinder(void *unused) {
  prctl(PR_SET_NAME, "pathfinder");
  for (;; sem_post(&work_done)) {
    while (sem_wait(&work_wanted)) {}
    compute(work_ms);
  }
  return unused;
}

static void *ticker(void *unused) {
  prctl(PR_SET_NAME, "ticker");
  for (;;) sleep_ms(10);
  return unused;
}

static void triangle(void) {
  glBegin(GL_TRIANGLES);
  glVertex2f(-1, -1);
  glVertex2f(1, -1);
  glVertex2f(0, 1);
  glEnd();
}

static void draw_with_new_shader(void) {
  char text[200];
  const char *source = text;
  snprintf(text, sizeof text, "void main() { gl_FragColor = sin(gl_FragCoord * %d.5) * %f; }", rand(), now_ms());
  GLuint shader = glCreateShader(GL_FRAGMENT_SHADER), program = glCreateProgram();
  glShaderSource(shader, 1, &source, NULL);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glLinkProgram(program);
  glUseProgram(program);
  triangle();
  glFinish();
  glUseProgram(0);
}

// Each MiB is dropped from the page cache first, so that it has to come from the disk.
static void load(const char *path, int maps, double end) {
  static char buffer[MIB];
  int file = open(path, O_RDONLY);
  off_t size = lseek(file, 0, SEEK_END);
  for (off_t at = 0; now_ms() < end; at = (at + MIB) % size) {
    posix_fadvise(file, at, MIB, POSIX_FADV_DONTNEED);
    if (maps) {
      volatile char *pages = mmap(NULL, MIB, PROT_READ, MAP_SHARED, file, at);
      madvise((void *)pages, MIB, MADV_RANDOM);
      for (int page = 0; page < MIB && now_ms() < end; page += 4096) buffer[0] += pages[page];
      munmap((void *)pages, MIB);
    } else if (pread(file, buffer, MIB, at) < 0) {
      exit(1);
    }
  }
  close(file);
}

static void stall(const char *kind, double ms) {
  double end = now_ms() + ms;
  if (!strcmp(kind, "work")) {
    compute(ms);
  } else if (!strcmp(kind, "worker")) {
    work_ms = ms;
    sem_post(&work_wanted);
    while (sem_wait(&work_done)) {}
  } else if (!strcmp(kind, "shader")) {
    while (now_ms() < end) draw_with_new_shader();
  } else if (!strcmp(kind, "read") || !strcmp(kind, "map")) {
    load(words[3], kind[0] == 'm', end);
  } else if (!strcmp(kind, "sleep")) {
    sleep_ms(ms);
  } else if (!strcmp(kind, "crash")) {
    raise(SIGKILL);
  } else if (!strcmp(kind, "exit")) {
    exit(ms);
  } else {
    // It stays ready to run, and gives way as a thread of low priority would.
    int fifo = open(words[2], O_WRONLY);
    dprintf(fifo, "%s %f\n", kind, end);
    close(fifo);
    while (now_ms() < end) sched_yield();
  }
}

static void *render(void *name) {
  if (name) prctl(PR_SET_NAME, name);
  Display *display = XOpenDisplay(NULL);
  if (!display) exit(1);
  XVisualInfo *visual = glXChooseVisual(display, DefaultScreen(display), (int[]){GLX_RGBA, GLX_DOUBLEBUFFER, None});
  Window root = DefaultRootWindow(display);
  XSetWindowAttributes settings = {.colormap = XCreateColormap(display, root, visual->visual, AllocNone)};
  Window window =
      XCreateWindow(display, root, 0, 0, 32, 32, 0, visual->depth, InputOutput, visual->visual, CWColormap, &settings);
  XMapWindow(display, window);
  glXMakeCurrent(display, window, glXCreateContext(display, visual, NULL, True));
  FILE *truth = fopen(words[4], "w");
  double last = now_ms();
  for (int frame = 0, next = 7;; frame++) {
    glClear(GL_COLOR_BUFFER_BIT);
    triangle();
    sleep_ms(last + 1000.0 / 60 - now_ms());
    char kind[16];
    double ms;
    if (frame >= FIRST_STALL && frame % GAP == 0 && next < count && sscanf(words[next++], "%15[a-z]:%lf", kind, &ms)) {
      fprintf(truth, "%d %s\n", frame, kind);
      fflush(truth);
      stall(kind, ms);
    }
    last = now_ms();
    glXSwapBuffers(display, window);
  }
}

int main(int argc, char **argv) {
  count = argc;
  words = argv;
  if (argc == 3 && !strcmp(argv[1], "neighbours")) {
    neighbours(argv[2]);
  } else if (argc == 2 && !strcmp(argv[1], "steady")) {
    prctl(PR_SET_NAME, "steady");
    for (;;) compute(1000);
  } else if (argc >= 7) {
    pthread_t thread;
    sem_init(&work_wanted, 0, 0);
    sem_init(&work_done, 0, 0);
    pthread_create(&thread, NULL, pathfinder, NULL);
    for (int i = atoi(argv[5]); i > 0; i--) pthread_create(&thread, NULL, ticker, NULL);
    if (!strcmp(argv[6], "main")) render(NULL);
    pthread_create(&thread, NULL, render, "renderer");
    pthread_join(thread, NULL);
  }
  return 2;
}
