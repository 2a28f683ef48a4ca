import { ReactiveElement } from '@lit/reactive-element';

export class WebmcpPanelElement extends ReactiveElement {}
