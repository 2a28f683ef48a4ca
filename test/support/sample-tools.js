// Tools that the tests inside the page and those that drive it from Node both use.

export const BOOK_SEAT = {
  description: 'Book one seat on a flight that search_flights returned.',
  inputSchema: {
    type: 'object',
    properties: {
      flight: { type: 'string', description: 'Flight code, such as KE901.' },
      'seat[class]': { enum: ['economy', 'business'], description: 'The cabin.' },
      bags: { type: 'number', default: 1, description: 'Bags to check in.' },
      meals: { type: 'array', items: { type: 'string' }, description: 'Meals to order.' },
    },
    required: ['flight', 'seat[class]'],
  },
};

export const PAY = {
  title: 'Pay for the cart',
  inputSchema: {
    type: 'object',
    properties: {
      zipCode: { type: 'string' },
      qty: { type: 'integer', title: 'Quantity', default: 1 },
      gift_wrap: { type: 'boolean', default: false },
      note: { type: 'string' },
      lines: { type: 'array', items: { type: 'object', properties: { sku: { type: 'string' } } } },
    },
  },
};
