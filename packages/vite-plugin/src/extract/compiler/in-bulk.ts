/** Makes one question of all those that are asked before the event loop goes on. It costs far less than a batch. */
export function inBulk<Question, Answer>(
  askAll: (questions: Question[]) => Promise<Answer[]>,
): (question: Question) => Promise<Answer> {
  let open: { questions: Question[]; answers: Promise<Answer[]> } | undefined;
  return (question) => {
    if (!open) {
      const questions: Question[] = [];
      const answers = new Promise((resolve) => process.nextTick(resolve)).then(() => {
        open = undefined;
        return askAll(questions);
      });
      open = { questions, answers };
    }
    const index = open.questions.push(question) - 1;
    return open.answers.then((answers) => answers[index]!);
  };
}
