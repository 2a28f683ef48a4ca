import './view/cart';
import './view/flights';
