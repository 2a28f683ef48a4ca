import './view/cart';
import './view/flights';
import './view/trips';
