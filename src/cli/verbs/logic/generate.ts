export const generate = (): never => {
  throw new Error('pending');
};
