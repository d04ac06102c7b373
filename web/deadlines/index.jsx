import { mount } from '../shared/mount.jsx';
import { Ageing } from './Ageing.jsx';
import { SixTasks } from './SixTasks.jsx';
import './deadlines.css';

mount('six-tasks', <SixTasks />);
mount('ageing', <Ageing />);
